package org.bukkit;

public final class Color {
    private final int rgb;

    private Color(int rgb) {
        this.rgb = rgb;
    }

    public static Color fromRGB(int rgb) {
        if (rgb >> 24 != 0) {
            throw new IllegalArgumentException("Not a color of 24 bits: " + rgb);
        }
        return new Color(rgb);
    }

    public int asRGB() {
        return rgb;
    }
}
