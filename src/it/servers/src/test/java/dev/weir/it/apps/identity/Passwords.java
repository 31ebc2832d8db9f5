package dev.weir.it.apps.identity;

import dev.weir.it.harness.Server;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.security.enterprise.credential.Credential;
import jakarta.security.enterprise.credential.UsernamePasswordCredential;
import jakarta.security.enterprise.identitystore.CredentialValidationResult;
import jakarta.security.enterprise.identitystore.IdentityStore;
import java.util.Set;

/** Has the one user, and tells of each wrong password. */
@ApplicationScoped
public class Passwords implements IdentityStore {
    public static final String WRONG = "The identity store checked a wrong password";

    @Override
    public CredentialValidationResult validate(Credential credential) {
        if (((UsernamePasswordCredential) credential).compareTo(Server.USER, Server.PASSWORD)) {
            return new CredentialValidationResult(Server.USER, Set.of("member"));
        }
        System.out.println(WRONG);
        return CredentialValidationResult.INVALID_RESULT;
    }
}
