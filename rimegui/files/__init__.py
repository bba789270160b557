"""Opening, saving, recovering and exporting, and drawing figures and reports."""
