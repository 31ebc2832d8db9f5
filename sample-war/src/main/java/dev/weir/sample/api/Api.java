package dev.weir.sample.api;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** The server finds the resources, and Weir's feature, by itself. */
@ApplicationPath("api")
public class Api extends Application {}
