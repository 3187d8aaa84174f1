"""SVG pictures. They have no background, and use only tones that show on light and on dark."""
