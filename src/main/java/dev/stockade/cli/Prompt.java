package dev.stockade.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.config.BadSetting;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.Locale;

/** Asks the user at a terminal. */
final class Prompt {
  private final BufferedReader answers =
      new BufferedReader(new InputStreamReader(System.in, UTF_8));
  private final String ifUnanswered;

  /** {@code ifUnanswered} says what was left undone where nobody can answer. */
  Prompt(String ifUnanswered) {
    this.ifUnanswered = ifUnanswered;
  }

  /** The answer, in lower case. */
  String ask(String question, PrintWriter err) throws IOException {
    err.print(question + " ");
    err.flush();
    String answer = answers.readLine();
    if (answer == null) {
      err.println();
      throw new BadSetting("--yes", "is needed where nobody can answer. " + ifUnanswered);
    }
    return answer.strip().toLowerCase(Locale.ROOT);
  }
}
