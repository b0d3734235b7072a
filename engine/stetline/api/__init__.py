"""The public interface, which joins the rest. Only what `stetline` exports is promised."""
