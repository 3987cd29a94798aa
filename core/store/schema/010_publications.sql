ALTER TABLE proposals ADD COLUMN publication TEXT;
