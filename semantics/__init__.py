"""What programs mean."""
