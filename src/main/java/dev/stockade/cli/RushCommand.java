package dev.stockade.cli;

import picocli.CommandLine.Command;

@Command(name = "rush")
public final class RushCommand {}
