package dev.weir.internal.adapter;

/** Tells which optional APIs the application has. */
public final class Classes {
    private Classes() {}

    public static boolean exists(String name) {
        try {
            Class.forName(name, false, Classes.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }
}
