package dev.stockade.inventory;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of a listing. Only a null {@code next} ends it: a page may be short, or even empty. */
public record Page<T>(List<T> entries, @Nullable String next) {}
