package dev.weir.it.apps.shop;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Lists nothing, so the server scans for resources. */
@ApplicationPath("api")
public class ShopApplication extends Application {}
