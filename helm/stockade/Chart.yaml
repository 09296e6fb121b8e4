apiVersion: v2
name: stockade
description: Sells scarce stock to a crowd, and never the same unit twice. It needs an existing Redis.
type: application
version: 1.0.0
appVersion: 1.0.0
kubeVersion: ">=1.27.0-0"
