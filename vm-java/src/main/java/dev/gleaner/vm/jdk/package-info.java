/**
 * The VM's guest code: it runs translated, in the guest's heap, and never on the host.
 *
 * <p>A class named {@code XPatch} stands for the JDK's class {@code X}, which {@link
 * dev.gleaner.vm.classes.Patches} lists. Everywhere in this package, its name means that class. Its
 * {@link dev.gleaner.vm.jdk.Substitute} methods replace the code of their namesakes, and its {@link
 * dev.gleaner.vm.jdk.Inject} members are added. Every other member is an alias, which only lets
 * code here name a private part of the target; its body and initializer are ignored. A method named
 * {@code constructor} or {@code staticInitializer} stands for that.
 */
@NullMarked
package dev.gleaner.vm.jdk;

import org.jspecify.annotations.NullMarked;
