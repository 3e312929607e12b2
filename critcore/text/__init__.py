"""Steps, outcomes and victims, put into English."""
