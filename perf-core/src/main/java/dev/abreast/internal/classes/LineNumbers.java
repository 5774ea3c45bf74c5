package dev.abreast.internal.classes;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Takes the line numbers out of a class, since a new comment moves them. */
final class LineNumbers extends ClassVisitor {
  private LineNumbers(ClassWriter writer) {
    super(Opcodes.ASM9, writer);
  }

  static byte[] without(byte[] classFile) {
    try {
      ClassWriter writer = new ClassWriter(0);
      new ClassReader(classFile).accept(new LineNumbers(writer), 0);
      return writer.toByteArray();
    } catch (RuntimeException tooNewOrNoClass) {
      return classFile;
    }
  }

  /** Kotlin and JSP keep a map of lines here. */
  @Override
  public void visitSource(String source, String lineMap) {
    super.visitSource(source, null);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(
        api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitLineNumber(int line, Label start) {}
    };
  }
}
