/** An application that answers in as many ways as the Servlet API has, and knows nothing of Weir. */
package dev.weir.it.apps.varied;
