package dev.stockade.csv;

/** What a row turns out to be. */
sealed interface Reading permits Entry, Skip {}
