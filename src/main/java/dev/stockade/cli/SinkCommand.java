package dev.stockade.cli;

import picocli.CommandLine.Command;

@Command(name = "sink")
public final class SinkCommand {}
