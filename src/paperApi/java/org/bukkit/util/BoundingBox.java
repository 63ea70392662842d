package org.bukkit.util;

public class BoundingBox {
    private final double[] corners;

    public BoundingBox(double x1, double y1, double z1, double x2, double y2, double z2) {
        corners = new double[] {x1, y1, z1, x2, y2, z2};
    }

    public double getMinX() {
        return corners[0];
    }

    public double getMinY() {
        return corners[1];
    }

    public double getMinZ() {
        return corners[2];
    }

    public double getMaxX() {
        return corners[3];
    }

    public double getMaxY() {
        return corners[4];
    }

    public double getMaxZ() {
        return corners[5];
    }
}
