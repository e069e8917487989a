/** Two copying collectors, which docs/plugins.md builds step by step. */
@NullMarked
package com.example.copying;

import org.jspecify.annotations.NullMarked;
