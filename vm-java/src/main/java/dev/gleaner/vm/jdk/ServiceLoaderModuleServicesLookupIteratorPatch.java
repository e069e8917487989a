package dev.gleaner.vm.jdk;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

@SuppressWarnings({"NullAway.Init", "IdentifierName"})
final class ServiceLoaderModuleServicesLookupIteratorPatch {
  ServiceLoaderPatch this$0;

  @Substitute
  Iterator<?> iteratorFor(@Nullable ClassLoader loader) {
    List<Object> providers = new ArrayList<>();
    String[] pairs = loader == null ? Modules.providersOf(this$0.serviceName) : new String[0];
    for (int i = 0; i < pairs.length; i += 2) {
      providers.add(new ServicesCatalogServiceProviderPatch(Modules.named(pairs[i]), pairs[i + 1]));
    }
    return providers.iterator();
  }
}
