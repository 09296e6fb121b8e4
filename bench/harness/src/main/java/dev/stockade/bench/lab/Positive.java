package dev.stockade.bench.lab;

import picocli.CommandLine;

/** Reads an option that has to be a whole number above zero. */
public final class Positive implements CommandLine.ITypeConverter<Integer> {
  @Override
  public Integer convert(String text) {
    if (!text.matches("[1-9]\\d{0,8}")) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is not a whole number above zero");
    }
    return Integer.valueOf(text);
  }
}
