package dev.stockade.cli;

import picocli.CommandLine.Command;

@Command(name = "audit")
public final class AuditCommand {}
