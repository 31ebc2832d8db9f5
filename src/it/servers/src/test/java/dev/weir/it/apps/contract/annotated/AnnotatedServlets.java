package dev.weir.it.apps.contract.annotated;

import dev.weir.it.apps.contract.ContractServlet;
import dev.weir.jaxrs.RateLimited;
import jakarta.servlet.annotation.WebServlet;

/** One servlet for each rule. */
public interface AnnotatedServlets {
    /** Is limited by the rule contract-count. */
    @WebServlet("/contract/count")
    @RateLimited(rule = "contract-count")
    class Count extends ContractServlet {
        private static final long serialVersionUID = 1;
    }

    /** Is limited by the rule contract-address. */
    @WebServlet("/contract/address")
    @RateLimited(rule = "contract-address")
    class Address extends ContractServlet {
        private static final long serialVersionUID = 1;
    }

    /** Is limited by the rule contract-key. */
    @WebServlet("/contract/key")
    @RateLimited(rule = "contract-key")
    class Key extends ContractServlet {
        private static final long serialVersionUID = 1;
    }

    /** Is limited by the rule contract-login. */
    @WebServlet("/contract/login")
    @RateLimited(rule = "contract-login")
    class Login extends ContractServlet {
        private static final long serialVersionUID = 1;
    }

    /** Is limited by the rule contract-hold. */
    @WebServlet("/contract/hold")
    @RateLimited(rule = "contract-hold")
    class Hold extends ContractServlet {
        private static final long serialVersionUID = 1;
    }

    /** Is limited by the rule contract-settle. */
    @WebServlet("/contract/settle")
    @RateLimited(rule = "contract-settle")
    class Settle extends ContractServlet {
        private static final long serialVersionUID = 1;
    }
}
