package org.utilityagent.host;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.nio.charset.StandardCharsets;
import org.utilityagent.world.BlockCopy;
import org.utilityagent.world.Census;

/** The text that crosses to Python and back. */
public final class Json {
    private static final JsonSerializer<BlockCopy> AS_GRID = (copy, type, json) -> json.serialize(copy.toGrid());
    private static final JsonSerializer<Census> AS_LIST = (census, type, json) -> json.serialize(census.toList());
    /** JSON has no infinity, which another plugin can deal as damage. The game's own {@code kill} deals this much. */
    private static final double LARGEST = Float.MAX_VALUE;

    private static final JsonSerializer<Double> AS_FINITE = (number, type, json) ->
            new JsonPrimitive(number.isNaN() ? 0 : Math.max(-LARGEST, Math.min(number, LARGEST)));
    private static final Gson GSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .registerTypeAdapter(BlockCopy.class, AS_GRID)
            .registerTypeAdapter(Census.class, AS_LIST)
            .registerTypeAdapter(Double.class, AS_FINITE)
            .registerTypeAdapter(double.class, AS_FINITE)
            .disableHtmlEscaping()
            .create();

    private Json() {}

    /** The trip through UTF-8 replaces lone surrogates, which players can type and Jython cannot hold. */
    public static String write(Object value) {
        return new String(GSON.toJson(value).getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }

    public static <T> T read(String text, Class<T> type) {
        return GSON.fromJson(text, type);
    }
}
