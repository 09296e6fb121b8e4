/** What a route is made of: its declaration, its request and its reply. */
@NullMarked
package dev.stockade.http.route;

import org.jspecify.annotations.NullMarked;
