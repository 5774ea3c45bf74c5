/**
 * Real Maven on real git repositories. A build takes seconds, so a class often runs one and asks
 * several questions of it, and one project often has several shapes.
 */
package dev.abreast.it;
