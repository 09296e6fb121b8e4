/** Posts every sale's events to one endpoint, as Standard Webhooks, in a process of its own. */
@NullMarked
package dev.stockade.webhook;

import org.jspecify.annotations.NullMarked;
