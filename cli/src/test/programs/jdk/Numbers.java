// stress: 128k
import java.math.*;
import java.util.*;

/** BigInteger, BigDecimal, Math, bit operations and seeded random numbers. */
public class Numbers {
  static void show(Object... values) { System.out.println(Arrays.deepToString(values)); }

  static void attempt(Runnable action) {
    try {
      action.run();
    } catch (ArithmeticException | NumberFormatException e) {
      System.out.println(e);
    }
  }

  /** Digits of pi by Machin's formula, in fixed point. */
  static BigInteger arctanOfInverse(int x, BigInteger one) {
    BigInteger sum = BigInteger.ZERO, power = one.divide(BigInteger.valueOf(x));
    for (int k = 0; power.signum() != 0; k++) {
      BigInteger term = power.divide(BigInteger.valueOf(2L * k + 1));
      sum = k % 2 == 0 ? sum.add(term) : sum.subtract(term);
      power = power.divide(BigInteger.valueOf((long) x * x));
    }
    return sum;
  }

  static void integers() {
    BigInteger one = BigInteger.TEN.pow(2010);
    show(arctanOfInverse(5, one).shiftLeft(4).subtract(arctanOfInverse(239, one).shiftLeft(2)).toString().substring(0, 2000));
    BigInteger factorial = BigInteger.ONE;
    for (int i = 2; i <= 3000; i++) factorial = factorial.multiply(BigInteger.valueOf(i));
    BigInteger square = factorial.multiply(factorial), product = square.multiply(factorial.add(BigInteger.ONE));
    show(factorial.bitLength(), factorial.toString().hashCode(), product.hashCode(), product.divide(square).subtract(factorial), product.bitCount());
    Random random = new Random(7);
    BigInteger a = new BigInteger(512, random), b = new BigInteger(300, random).negate(), prime = BigInteger.TWO.pow(521).subtract(BigInteger.ONE);
    show(a.modPow(b.abs(), prime), a.modInverse(prime).toString(36), a.gcd(b), a.divideAndRemainder(b), a.sqrt(), a.and(b), a.xor(b).shiftRight(400),
        b.doubleValue(), new BigInteger(b.toByteArray()).equals(b), prime.isProbablePrime(1));
    attempt(() -> a.divide(BigInteger.ZERO));
    attempt(() -> a.longValueExact());
    attempt(() -> new BigInteger("12x"));
  }

  static void decimals() {
    BigDecimal balance = new BigDecimal("1000.00"), rate = new BigDecimal("1.0375");
    for (int i = 0; i < 200; i++) balance = balance.multiply(rate).setScale(2, RoundingMode.HALF_EVEN);
    show(balance, new BigDecimal(0.1), BigDecimal.TWO.sqrt(new MathContext(60)), BigDecimal.ONE.divide(new BigDecimal(7), MathContext.DECIMAL128), rate.pow(40).doubleValue(),
        new BigDecimal("1.2300E+7").stripTrailingZeros(), new BigDecimal("1E-12").toPlainString(), new BigDecimal("12345E3").toEngineeringString(), balance.remainder(rate));
    for (RoundingMode mode : EnumSet.complementOf(EnumSet.of(RoundingMode.UNNECESSARY))) show(mode, new BigDecimal("-2.5").setScale(0, mode), new BigDecimal("3.51").setScale(0, mode));
    attempt(() -> BigDecimal.ONE.divide(new BigDecimal(3)));
  }

  static void math() {
    for (double x : new double[] {0, -0.0, 0.5, -1.5, 2.5, 10, 123.456, 1e15, 1e-9, Double.NaN, 1 / 0d}) {
      show(Math.sqrt(x), Math.cbrt(x), Math.sin(x), Math.cos(x), Math.tan(x), Math.exp(x), Math.log(x), Math.log10(x), Math.pow(x, 1.7), Math.atan2(x, 2), Math.tanh(x), Math.hypot(x, 3));
      show(Math.floor(x), Math.ceil(x), Math.rint(x), Math.round(x), Math.round((float) x), Math.abs(x), Math.signum(x), Math.min(x, 0.0), Math.max((float) x, -0f), Math.ulp(x),
          Math.fma(x, 0.1, -1), Math.nextUp(x), StrictMath.sin(x), StrictMath.pow(x, 1.7), StrictMath.log(x), Float.floatToFloat16((float) x));
    }
    for (long n : new long[] {0, 1, -1, 0x123456789abcdefL, Long.MIN_VALUE, -77}) {
      int i = (int) n;
      show(Long.bitCount(n), Long.numberOfLeadingZeros(n), Long.numberOfTrailingZeros(n), Long.reverse(n), Long.reverseBytes(n), Long.rotateLeft(n, 13), Long.divideUnsigned(n, 10),
          Long.compress(n, 0xff00ff), Math.multiplyHigh(n, 0x9E3779B97F4A7C15L), Math.unsignedMultiplyHigh(n, -3), Math.floorMod(n, 7), Math.floorDiv(n, 7), Math.clamp(n, -5, 5),
          Integer.bitCount(i), Integer.numberOfLeadingZeros(i), Integer.highestOneBit(i), Integer.reverseBytes(i), Integer.remainderUnsigned(i, 10), Integer.compareUnsigned(i, 5));
      attempt(() -> Math.multiplyExact(n, 1000L));
      attempt(() -> Math.toIntExact(n));
    }
  }

  public static void main(String[] args) {
    integers();
    decimals();
    math();
    Random random = new Random(8);
    SplittableRandom splittable = new SplittableRandom(9);
    show(random.nextInt(), random.nextInt(10, 20), random.nextLong(), random.nextDouble(), random.nextFloat(), random.nextBoolean(), random.nextGaussian(),
        splittable.nextLong(), splittable.split().nextInt(100), new Random().nextInt(1), Math.random() < 1);
  }
}
