package dev.stockade.client;

/** An invalid request, a key that is not accepted, or an outcome that the caller did not expect. */
public final class StockadeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Problem problem;

  StockadeException(Problem problem) {
    super(problem.toString(), problem.cause());
    this.problem = problem;
  }

  StockadeException(String summary, Problem problem) {
    super(summary + " (" + problem + ")", problem.cause());
    this.problem = problem;
  }

  public Problem problem() {
    return problem;
  }
}
