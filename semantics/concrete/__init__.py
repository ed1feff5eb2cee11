"""Terms as NumPy reads them."""
