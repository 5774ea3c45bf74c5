package dev.abreast.internal.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;

/** Passes over the parts of a record that a reader did not ask for, which are most of its bytes. */
final class SkippingParser extends JsonParserDelegate {
  private final Archive.Detail detail;

  SkippingParser(JsonParser parser, Archive.Detail detail) {
    super(parser);
    this.detail = detail;
  }

  @Override
  public JsonToken nextToken() throws IOException {
    JsonToken token = delegate.nextToken();
    while (token == JsonToken.FIELD_NAME && unwanted(delegate.currentName())) {
      delegate.nextToken();
      delegate.skipChildren();
      token = delegate.nextToken();
    }
    return token;
  }

  private boolean unwanted(String field) {
    return switch (field) {
      case "cases", "readings" -> detail == Archive.Detail.OUTCOME;
      // A benchmark's parameter may have such a name.
      case "metrics", "members" ->
          detail != Archive.Detail.ALL
              && !"params".equals(getParsingContext().getParent().getCurrentName());
      default -> false;
    };
  }
}
