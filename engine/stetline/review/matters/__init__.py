"""What a change is about: the law that governs, liability, termination and their like."""
