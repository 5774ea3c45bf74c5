package dev.abreast.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Rows of text under headings. A heading that starts with {@code >} marks a column of figures. */
final class Table {
  private final List<String> headings;
  private final List<List<String>> rows = new ArrayList<>();

  Table(String... headings) {
    this.headings = List.of(headings);
  }

  void add(String... cells) {
    rows.add(Stream.of(cells).map(Text::plain).toList());
  }

  /** The table in aligned columns, without those that are empty in every row. */
  List<String> lines() {
    List<List<String>> all =
        new ArrayList<>(
            List.of(headings.stream().map(heading -> heading.replaceFirst("^>", "")).toList()));
    all.addAll(rows);
    List<StringJoiner> lines =
        Stream.generate(() -> new StringJoiner("  ")).limit(all.size()).toList();
    for (int column = 0; column < headings.size(); column++) {
      int at = column;
      if (rows.stream().anyMatch(row -> !row.get(at).isEmpty())) {
        int width = all.stream().mapToInt(row -> row.get(at).length()).max().orElse(0);
        for (int i = 0; i < all.size(); i++) {
          String cell = all.get(i).get(at);
          String padding = " ".repeat(width - cell.length());
          lines.get(i).add(headings.get(at).startsWith(">") ? padding + cell : cell + padding);
        }
      }
    }
    return lines.stream().map(line -> line.toString().stripTrailing()).toList();
  }
}
