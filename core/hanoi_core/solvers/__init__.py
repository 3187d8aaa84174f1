"""Each solver builds a plan. Paging, streaming and storing are written once, on plans."""
