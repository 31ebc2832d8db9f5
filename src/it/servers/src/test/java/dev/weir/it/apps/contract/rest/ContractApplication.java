package dev.weir.it.apps.contract.rest;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Serves the whole application. */
@ApplicationPath("contract")
public class ContractApplication extends Application {}
