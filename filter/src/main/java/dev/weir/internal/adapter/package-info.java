/**
 * All that an adapter for a server or a framework knows of the limiter. It describes its {@link
 * dev.weir.internal.adapter.Host}, gets a {@link dev.weir.internal.adapter.Gate}, and takes each request through a
 * {@link dev.weir.internal.adapter.Visit}.
 */
@NullMarked
package dev.weir.internal.adapter;

import org.jspecify.annotations.NullMarked;
