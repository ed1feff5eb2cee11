"""Terms as Z3 reads them."""
