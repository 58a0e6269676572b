//! Aggregates. Each is `None` for no values, never 0.

pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// Values under `floor` count as `floor`, because one zero would make the mean zero.
pub fn geometric_mean(values: &[f64], floor: f64) -> Option<f64> {
    if let [only] = values {
        return Some(*only);
    }
    mean(&values.iter().map(|value| value.max(floor).ln()).collect::<Vec<_>>()).map(f64::exp)
}

/// The standard deviation of a sample, which takes two values or more.
pub fn standard_deviation(values: &[f64]) -> Option<f64> {
    let mean = mean(values).filter(|_| values.len() > 1)?;
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    Some((squares / (values.len() - 1) as f64).sqrt())
}

pub fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let (low, high) = (values.len().checked_sub(1)? / 2, values.len() / 2);
    Some(values[low].midpoint(values[high]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn aggregates_match_values_worked_by_hand() {
        assert!((geometric_mean(&[0.0, 10.0, 100.0], 1.0).unwrap() - 10.0).abs() < 1e-12);
        assert_eq!(median(vec![9.0, 1.0, 2.0, 4.0]), Some(3.0));
        assert_eq!(standard_deviation(&[1.0, 3.0, 5.0]), Some(2.0));
        assert_eq!(standard_deviation(&[1.0]), None);
        assert_eq!(median(vec![9.0, 1.0, 2.0]), Some(2.0));
        assert_eq!((mean(&[]), geometric_mean(&[], 1.0), median(Vec::new())), (None, None, None));
    }
}
