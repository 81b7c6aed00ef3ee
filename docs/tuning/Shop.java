import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * The program that the tuning guide tunes: a shop with a catalogue that stays, carts that last a
 * visit, orders that wait for their shipment, and pages that are thrown away at once.
 */
public final class Shop {
  private static final int PRODUCTS = 40_000;
  private static final int VISITORS = 6_000;
  private static final int ORDERS_AWAITING_SHIPMENT = 8_000;
  private static final int REQUESTS = 1_500_000;

  record Product(String code, String title, int cents) {}

  record Item(Product product, int quantity, String note) {}

  record Order(List<Item> items, String receipt) {}

  private final SplittableRandom random = new SplittableRandom(1);
  private final Map<String, Product> catalogue = new HashMap<>();
  private final Map<Integer, List<Item>> carts = new HashMap<>();
  private final ArrayDeque<Order> unshipped = new ArrayDeque<>();
  private long pageBytes;

  public static void main(String[] arguments) {
    Shop shop = new Shop();
    for (int i = 0; i < PRODUCTS; i++) {
      String code = "P" + i;
      shop.catalogue.put(code, new Product(code, "Product number " + i, 100 + i % 9_000));
    }
    int requests = arguments.length > 0 ? Integer.parseInt(arguments[0]) : REQUESTS;
    for (int i = 0; i < requests; i++) {
      shop.serve(shop.random.nextInt(VISITORS));
    }
    System.out.println("Served " + shop.pageBytes + " bytes of pages");
  }

  private void serve(int visitor) {
    List<Item> cart = carts.computeIfAbsent(visitor, absent -> new ArrayList<>());
    Product product = catalogue.get("P" + random.nextInt(PRODUCTS));
    cart.add(new Item(product, 1 + random.nextInt(3), "gift wrap for visitor " + visitor));
    String page = render(cart);
    pageBytes += page.length();
    if (cart.size() > 3 + random.nextInt(8)) {
      unshipped.add(new Order(carts.remove(visitor), page));
      if (unshipped.size() > ORDERS_AWAITING_SHIPMENT) {
        unshipped.remove();
      }
    }
  }

  private static String render(List<Item> cart) {
    StringBuilder page = new StringBuilder("<ul>");
    for (Item item : cart) {
      page.append("<li>").append(item.quantity()).append(" x ").append(item.product().title());
      page.append(": ").append(item.quantity() * item.product().cents()).append("</li>");
    }
    return page.append("</ul>").toString();
  }
}
