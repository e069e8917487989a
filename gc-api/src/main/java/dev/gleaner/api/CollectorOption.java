package dev.gleaner.api;

/**
 * A setting that users give as {@code --gc-option name=value}.
 *
 * @param defaultValue what {@link CollectorConfig#option} returns when the user gives none
 * @param description one line for users, which names the values allowed
 */
public record CollectorOption(String name, String defaultValue, String description) {}
