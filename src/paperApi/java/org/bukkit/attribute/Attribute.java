package org.bukkit.attribute;

import java.lang.reflect.Proxy;

public interface Attribute {
    Attribute MAX_HEALTH = (Attribute) Proxy.newProxyInstance(
            Attribute.class.getClassLoader(), new Class<?>[] {Attribute.class}, (proxy, method, arguments) -> null);
}
