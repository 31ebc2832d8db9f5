package dev.weir.it.rest.app;

import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;

/** The contract's endpoints, for the rules' paths to limit. */
@Path("contract")
@Produces("text/plain")
public class ByPath extends Endpoints {}
