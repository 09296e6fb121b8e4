package dev.stockade.client;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Tells IDEs and Error Prone, which go by this name, that dropping the result is a mistake. */
@Documented
@Target({ElementType.METHOD, ElementType.TYPE})
@interface CheckReturnValue {}
