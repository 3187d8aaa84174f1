"""The schemas that jobs share with the direct routes, and the parts that schemas are made of."""
