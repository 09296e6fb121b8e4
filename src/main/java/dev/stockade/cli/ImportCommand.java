package dev.stockade.cli;

import picocli.CommandLine.Command;

@Command(name = "import")
public final class ImportCommand {}
