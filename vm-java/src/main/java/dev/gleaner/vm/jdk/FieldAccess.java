package dev.gleaner.vm.jdk;

import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes a field for reflection. The public methods are the JDK's {@code FieldAccessor}.
 */
final class FieldAccess extends FieldAccessorImplPatch {
  private final VarHandle handle;
  private final boolean readOnly;
  private final boolean isStatic;

  FieldAccess(Field field, boolean readOnly) {
    super(field);
    this.readOnly = readOnly;
    isStatic = Modifier.isStatic(field.getModifiers());
    Launcher.initialize(field.getDeclaringClass());
    long offset = UnsafePatch.getUnsafe().objectFieldOffset0(field);
    handle =
        (VarHandle) (Object) VarHandlePatch.of(field.getDeclaringClass(), field.getType(), offset);
  }

  public Object get(Object object) {
    if (isStatic) {
      return (Object) handle.getVolatile();
    }
    if (!field.getDeclaringClass().isAssignableFrom(object.getClass())) {
      throw new IllegalArgumentException(
          "Can not get "
              + (Modifier.isFinal(field.getModifiers()) ? "final " : "")
              + field.getType().getName()
              + " field "
              + getQualifiedFieldName()
              + " on "
              + object.getClass().getName());
    }
    return (Object) handle.getVolatile(object);
  }

  private Object getAs(Object object, Class<?> type) {
    Object value = field.getType().isPrimitive() ? get(object) : null;
    if (!Members.fits(value, type)) {
      throw newGetIllegalArgumentException(type.getName());
    }
    return Objects.requireNonNull(Members.widen(value, type));
  }

  /**
   * Stores a value that was given as an object or, if {@code primitive} is not null, as that type.
   */
  private void setAs(Object object, @Nullable Object value, @Nullable Class<?> primitive)
      throws IllegalAccessException {
    if (!isStatic && !field.getDeclaringClass().isAssignableFrom(object.getClass())) {
      throw new IllegalArgumentException(refusal(object, null));
    }
    if (readOnly) {
      throw new IllegalAccessException(refusal(value, primitive));
    }
    Class<?> type = field.getType();
    if (!Members.fits(value, type) || (primitive != null && !type.isPrimitive())) {
      throw new IllegalArgumentException(refusal(value, primitive));
    }
    if (isStatic) {
      handle.setVolatile(Members.widen(value, type));
    } else {
      handle.setVolatile(object, Members.widen(value, type));
    }
  }

  private String refusal(@Nullable Object value, @Nullable Class<?> primitive) {
    return primitive != null
        ? getSetMessage(primitive.getName(), String.valueOf(value))
        : getSetMessage(value == null ? "" : value.getClass().getName(), "");
  }

  public void set(Object object, @Nullable Object value) throws IllegalAccessException {
    setAs(object, value, null);
  }

  public boolean getBoolean(Object object) {
    return (Boolean) getAs(object, boolean.class);
  }

  public char getChar(Object object) {
    return (Character) getAs(object, char.class);
  }

  public byte getByte(Object object) {
    return ((Number) getAs(object, byte.class)).byteValue();
  }

  public short getShort(Object object) {
    return ((Number) getAs(object, short.class)).shortValue();
  }

  public int getInt(Object object) {
    return ((Number) getAs(object, int.class)).intValue();
  }

  public long getLong(Object object) {
    return ((Number) getAs(object, long.class)).longValue();
  }

  public float getFloat(Object object) {
    return ((Number) getAs(object, float.class)).floatValue();
  }

  public double getDouble(Object object) {
    return ((Number) getAs(object, double.class)).doubleValue();
  }

  public void setBoolean(Object object, boolean value) throws IllegalAccessException {
    setAs(object, value, boolean.class);
  }

  public void setChar(Object object, char value) throws IllegalAccessException {
    setAs(object, value, char.class);
  }

  public void setByte(Object object, byte value) throws IllegalAccessException {
    setAs(object, value, byte.class);
  }

  public void setShort(Object object, short value) throws IllegalAccessException {
    setAs(object, value, short.class);
  }

  public void setInt(Object object, int value) throws IllegalAccessException {
    setAs(object, value, int.class);
  }

  public void setLong(Object object, long value) throws IllegalAccessException {
    setAs(object, value, long.class);
  }

  public void setFloat(Object object, float value) throws IllegalAccessException {
    setAs(object, value, float.class);
  }

  public void setDouble(Object object, double value) throws IllegalAccessException {
    setAs(object, value, double.class);
  }
}
