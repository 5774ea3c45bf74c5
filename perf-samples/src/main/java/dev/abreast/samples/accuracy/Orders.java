package dev.abreast.samples.accuracy;

import java.util.regex.Pattern;

/** Three steps of about the same cost, for {@code explain.sh} to plant its causes in. */
final class Orders {
  private static final Pattern CODE = Pattern.compile("[A-Z]{3}-\\d{4}(-[a-z]+)?");

  private final String[] codes = {"ABC-1234", "XYZ-0001-gift", "no code"};
  private final int[] cents = new int[256];

  Orders() {
    for (int i = 0; i < cents.length; i++) {
      cents[i] = 37 * i % 1000;
    }
  }

  long handle(long order) {
    long price = price(order);
    return validCodes() + checksum(price);
  }

  private int validCodes() {
    int valid = 0;
    for (String code : codes) {
      if (CODE.matcher(code).matches()) {
        valid++;
      }
    }
    return valid;
  }

  private long price(long order) {
    int[] prices = cents;
    long sum = order;
    for (int price : prices) {
      sum += price + (sum >>> 7);
    }
    return sum;
  }

  private long checksum(long seed) {
    long hash = seed;
    for (int round = 0; round < 200; round++) {
      hash = hash * 31 + (hash >>> 29);
    }
    return hash;
  }
}
