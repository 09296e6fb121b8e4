package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Lab;

/** What a scenario works with. Whatever it starts in the lab is stopped when it ends. */
record Stage(Settings settings, Field field, Lab lab) {}
