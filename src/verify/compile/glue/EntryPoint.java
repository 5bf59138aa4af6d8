package prejudge;

import java.lang.reflect.*;

/** Finds and calls a class's main method, as this JDK's {@code java} command would. */
class EntryPoint {
    /** From this JDK on, main need not be public or static, and need take no arguments. */
    static final int INSTANCE_MAIN_JDK = 25;

    /** Null if the class cannot be started. */
    static Method of(Class<?> type, int jdk) {
        Method withArguments = find(type, String[].class);
        if (jdk < INSTANCE_MAIN_JDK) return isClassic(withArguments) ? withArguments : null;
        return withArguments != null ? withArguments : find(type);
    }

    static boolean isClassic(Method main) {
        if (main == null) return false;
        return Modifier.isPublic(main.getModifiers()) && Modifier.isStatic(main.getModifiers()) && main.getParameterCount() == 1;
    }

    static void call(Class<?> type) throws ReflectiveOperationException {
        Method main = of(type, Runtime.version().feature());
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 1 ? new Object[] {new String[0]} : new Object[0]);
    }

    private static Method find(Class<?> type, Class<?>... parameters) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass())
            for (Method method : owner.getDeclaredMethods())
                if (method.getName().equals("main") && method.getReturnType() == void.class
                    && !Modifier.isPrivate(method.getModifiers())
                    && java.util.Arrays.equals(method.getParameterTypes(), parameters)) return method;
        return null;
    }
}
