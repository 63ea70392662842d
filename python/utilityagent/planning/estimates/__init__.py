"""What a plan is expected to gain: worked out, asked of the model, or played out on a fork of the sandbox."""
