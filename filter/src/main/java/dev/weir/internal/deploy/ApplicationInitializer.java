package dev.weir.internal.deploy;

import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An initializer that runs as the application's own class. Under an {@code <absolute-ordering>}, Payara loads
 * initializers apart from the application, where they would set up a second copy of Weir.
 */
public abstract class ApplicationInitializer implements ServletContainerInitializer {
    protected abstract void initialize(@Nullable Set<Class<?>> classes, ServletContext context);

    @Override
    public final void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) throws ServletException {
        try {
            Class<?> own = WebHost.loaderOf(context).loadClass(getClass().getName());
            if (own.equals(getClass())) {
                initialize(classes, context);
            } else {
                own.asSubclass(ServletContainerInitializer.class)
                        .getConstructor()
                        .newInstance()
                        .onStartup(classes, context);
            }
        } catch (ReflectiveOperationException e) {
            throw new ServletException(e);
        }
    }
}
