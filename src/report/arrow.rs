use std::sync::Arc;

use arrow_array::{ArrayRef, Decimal128Array, Float64Array, Int64Array, RecordBatch, StringArray};
use arrow_schema::DataType;

use super::{Table, csv};

impl Table {
    /// The rows and columns that it has in a report's CSV. The counts are 64-bit integers, or whole
    /// decimals if their total needs more.
    pub fn to_arrow(&self) -> RecordBatch {
        let rows = self.possible_rows();
        let counts: ArrayRef = if self.rows.iter().all(|row| i64::try_from(row.out_of).is_ok()) {
            Arc::new(Int64Array::from_iter_values(rows.clone().map(|row| row.count as i64)))
        } else {
            let counts =
                Decimal128Array::from_iter(rows.clone().map(|row| i128::try_from(row.count).ok()));
            Arc::new(counts.with_data_type(DataType::Decimal128(38, 0)))
        };
        let arrays: [ArrayRef; csv::COLUMNS.len()] = [
            Arc::new(StringArray::from_iter(rows.clone().map(|_| Some(&self.name)))),
            Arc::new(StringArray::from_iter(rows.clone().map(|row| Some(&row.value)))),
            counts,
            Arc::new(Float64Array::from_iter(rows.clone().map(|row| row.share()))),
            Arc::new(Float64Array::from_iter(rows.map(|row| row.expected))),
        ];
        let columns = csv::COLUMNS.into_iter().zip(arrays).map(|(name, array)| (name, array, true));
        RecordBatch::try_from_iter_with_nullable(columns).expect("the columns are equally long")
    }
}
