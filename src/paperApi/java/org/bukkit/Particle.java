package org.bukkit;

public enum Particle {
    BLOCK_MARKER,
    DUST;

    public static class DustOptions {
        private final Color color;
        private final float size;

        public DustOptions(Color color, float size) {
            if (color == null || size < 0.01F || size > 4) { // Only later versions check the size.
                throw new IllegalArgumentException("Dust needs a color, and a size from 0.01 to 4");
            }
            this.color = color;
            this.size = size;
        }

        public Color getColor() {
            return color;
        }

        public float getSize() {
            return size;
        }
    }
}
