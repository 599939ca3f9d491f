"""MR-Sort on arrays: more is better on every criterion, and categories count from 0, the worst."""
