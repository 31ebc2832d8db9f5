package dev.weir.it.apps.identity.basic;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.security.enterprise.authentication.mechanism.http.BasicAuthenticationMechanismDefinition;

/** Bears the choice. */
@ApplicationScoped
@BasicAuthenticationMechanismDefinition(realmName = "members")
public class BasicMechanism {}
