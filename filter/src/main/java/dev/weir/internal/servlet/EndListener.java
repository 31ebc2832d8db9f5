package dev.weir.internal.servlet;

import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRequestEvent;
import jakarta.servlet.ServletRequestListener;
import jakarta.servlet.http.HttpServletRequest;

/** Ends the requests that no filter can: those that a login hook answered, and errors that met no error page. */
public final class EndListener implements ServletRequestListener {
    private static final String ATTRIBUTE = EndListener.class.getName();

    static void addTo(ServletContext context) {
        if (!Containers.isJetty(context) && context.getAttribute(ATTRIBUTE) == null) {
            context.addListener(new EndListener());
            context.setAttribute(ATTRIBUTE, true);
        }
    }

    /** Sees to it that the exchange ends after any error page, or returns false if nothing would tell of that. */
    static boolean endsLater(Exchange exchange, HttpServletRequest request) {
        // Undertow drops a request's attributes once its response has ended, and the listener would then find nothing.
        return (request.getServletContext().getAttribute(ATTRIBUTE) != null && Exchange.of(request) != null)
                || Containers.whenJettyCompletes(request, exchange::endAsObserved);
    }

    @Override
    public void requestDestroyed(ServletRequestEvent event) {
        Exchange exchange = Exchange.of(event.getServletRequest());
        if (exchange != null) {
            exchange.endUnlessAsync();
        }
    }
}
