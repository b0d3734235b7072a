"""Two folders, paired by content, with a closing report."""
